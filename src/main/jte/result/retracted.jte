@import dev.sagan.results.CleanResult
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param CleanResult result
@param boolean linked = true
@if(result.retraction() != null)
  <section class="retracted" id="retracted">
    @template.part.state(State.notice(Icon.NO, "Retracted. Do not rely on this result."))
    <p class="lines">${result.retraction().reason()}</p>
    <p class="meta">
      @template.part.time(result.retraction().createdAt(), "moment")
      @if(linked)<a href="${result.href()}/retraction">See what cites it, or undo</a>@endif
    </p>
  </section>
@endif
