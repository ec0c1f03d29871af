@import dev.sagan.discussion.Comment
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Prose
@param String csrf
@param Discussion discussion
@param DiscussionForm typed
@param Comment comment
@param String text
!{var id = comment.id().toString(); var editing = typed.is(DiscussionForm.Action.EDIT, comment.id()); var reader = discussion.reader();}
<div class="comment" id="comment-${id}">
  <div class="byline">
    <b>${reader.wrote(comment) ? "You" : comment.authorName()}</b>
    @if(comment.byGuest())<span>${comment.person().role().code()}</span>@endif
    <span>@template.part.time(comment.createdAt())${comment.edited() ? ", edited" : ""}</span>
    @if(reader.isOwner() && comment.person() == null && comment.agentRunId() != null)
      <a href="/agent/${comment.agentRunId().toString()}">Transcript</a>
    @endif
    @if(reader.mayEdit(comment))
      <details id="editing-${id}" open="${editing}">
        <summary>Edit</summary>
        <form class="note" method="post" action="${discussion.href()}">
          @template.discussion.fields(csrf, discussion)
          <input type="hidden" name="comment" value="${id}">
          @template.discussion.text(id = "edit-" + id, label = "New text", value = editing ? typed.body() : comment.body(), rows = 4)
          <div class="buttons"><button class="btn" name="action" value="EDIT">Save</button></div>
        </form>
      </details>
    @endif
  </div>
  @if(comment.quote() != null)@template.discussion.quote(comment, discussion.anchors().get(comment.id()))@endif
  <div class="prose">${Prose.linked(text)}</div>
</div>
