@import dev.sagan.web.discussion.CommentsPage
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.GuestFrame
@param GuestFrame frame
@param CommentsPage page
@param String refusal = null
@param DiscussionForm typed = DiscussionForm.EMPTY
@template.layout.guest(frame = frame, title = "Comments on " + page.title(), content = @`
  <h1><a href="${page.recordHref()}">${page.title()}</a></h1>
  @template.part.refusal(refusal)
  @template.discussion.comments(frame.csrfToken(), page.discussion(), typed)
`)
