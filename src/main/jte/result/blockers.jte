@import dev.sagan.results.CleanResult
@import dev.sagan.results.ResultCheck
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param CleanResult result
@param ResultCheck check
@if(!check.ok())
  <section class="panel blockers" id="blockers" aria-label="Errors">
    @template.part.state(State.notice(Icon.WARN, "It cannot be accepted as it stands"))
    @for(var error : check.errors())
      <div>
        <p><b>${error.place()}.</b> ${error.message()}</p>
        @if(error.number() != null)
          <blockquote class="muted">${error.number().sentence()}</blockquote>
          <form class="buttons" method="post" action="${result.href()}/waivers">
            @template.part.csrf(frame)
            <input type="hidden" name="number" value="${error.number().id()}">
            <input class="field" name="reason" required maxlength="1000" aria-label="Reason to waive ${error.number().text()}"
                   placeholder="Where it comes from. Readers will see this.">
            <button class="btn">Waive</button>
          </form>
        @endif
      </div>
    @endfor
    <p><a href="${result.href()}/edit">Mend it in the editor</a></p>
  </section>
@endif
