@import dev.sagan.web.discussion.CommentsPage
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Frame
@param Frame frame
@param CommentsPage page
@param String refusal = null
@param DiscussionForm typed = DiscussionForm.EMPTY
@template.layout.app(frame = frame, title = "Comments on " + page.title(), area = null, live = page.live(), content = @`
  <div class="page narrow form">
    <h1><a href="${page.recordHref()}">${page.title()}</a></h1>
    @template.part.refusal(refusal)
    @template.discussion.comments(frame.csrfToken(), page.discussion(), typed)
  </div>
`)
