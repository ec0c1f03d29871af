@import dev.sagan.results.CleanResult
@import dev.sagan.web.page.Frame
@param Frame frame
@param CleanResult.Version version
@param String label
<form method="post" action="/clean-results/${version.cleanResultId().toString()}/restore">
  @template.part.csrf(frame)
  <button class="btn" name="version" value="${version.id().toString()}">${label}</button>
</form>
