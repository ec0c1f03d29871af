@import dev.sagan.knowledge.Link
@import dev.sagan.timeline.Entity
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@param Frame frame
@param Entity record
@param Link link
@param String title
<form method="post" action="/links/${record.kind().code()}/${record.id().toString()}/remove">
  @template.part.csrf(frame)
  <button class="btn quiet unlink" name="link" value="${link.id().toString()}" title="Remove the link" aria-label="Remove the link to ${title}">
    @template.part.icon(Icon.CLOSE)
  </button>
</form>
