@import dev.sagan.timeline.Entity
@import dev.sagan.web.page.Frame
@param Frame frame
@param Entity source
@param String label = "Ideas"
@param String look = "btn"
<form class="inline" method="post" action="/ideation">
  @template.part.csrf(frame)
  <input type="hidden" name="kind" value="${source.kind().name()}">
  <input type="hidden" name="id" value="${source.id().toString()}">
  <button class="${look}">${label}</button>
</form>
