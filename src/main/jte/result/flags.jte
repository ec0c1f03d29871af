@import dev.sagan.results.Citations
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.ResultTitle
@import java.util.List
@param List<Citations.Flag> flags
@param Frame frame = null
@for(var flag : flags)
  !{var cited = flag.retracted();}
  <section class="retracted citing">
    @template.part.state(State.notice(Icon.WARN, "Cites a retracted result"))
    <p>
      ${flag.citation().how()} “<a href="${cited.href()}">${ResultTitle.of(cited.text().title()).claim()}</a>”.
      <small class="lines">Retracted because: ${flag.retraction().reason()}</small>
    </p>
    @if(frame != null && flag.unseen())
      <form method="post" action="${cited.href()}/retraction/seen">
        @template.part.csrf(frame)
        <button class="btn" name="citing" value="${flag.citation().citing().id().toString()}">Mark as seen</button>
      </form>
    @endif
  </section>
@endfor
