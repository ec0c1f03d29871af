@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.ResultBody
@param ResultBody body
@if(body.hasOwnDrawings())
  <p id="own-drawings">
    @template.part.state(State.notice(Icon.WARN, "Not checked: this write-up holds pictures that Sagan did not draw from stored data."))
  </p>
@endif
<div class="writeup">${body.html()}</div>
