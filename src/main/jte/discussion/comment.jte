@import dev.sagan.discussion.Comment
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Prose
@param Frame frame
@param Discussion discussion
@param DiscussionForm typed
@param Comment comment
@param String text
!{var id = comment.id().toString(); var editing = typed.is(DiscussionForm.Action.EDIT, comment.id());}
<div class="comment" id="comment-${id}">
  @if(comment.quote() != null)<blockquote>${comment.quote()}</blockquote>@endif
  <div class="prose">${Prose.of(text)}</div>
  <div class="byline">
    <span>${comment.authorKind().label()}, @template.part.time(comment.createdAt())</span>
    @if(comment.isEditable())
      <details open="${editing}">
        <summary>Edit</summary>
        <form class="note" method="post" action="${discussion.href()}">
          @template.part.csrf(frame)
          <input type="hidden" name="comment" value="${id}">
          @template.discussion.text(id = "edit-" + id, label = "New text", value = editing ? typed.body() : comment.body(), rows = 4)
          <div class="buttons"><button class="btn" name="action" value="EDIT">Save</button></div>
        </form>
      </details>
    @endif
  </div>
</div>
