@import dev.sagan.results.ResultCheck
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param ResultCheck check
@if(!check.checked())
  <p class="caution">@template.part.state(State.notice(Icon.WARN, "Sagan did not run this experiment, and has not checked its numbers."))</p>
@endif
@for(var waiver : check.waivers())
  <p class="caution waiver">
    @template.part.state(State.notice(Icon.WARN, waiver.number().text() + " is not from stored output. The owner's reason: " + waiver.reason()))
    <small>In “${waiver.number().sentence()}”</small>
  </p>
@endfor
