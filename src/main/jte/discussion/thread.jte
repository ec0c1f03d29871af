@import dev.sagan.discussion.Comment
@import dev.sagan.discussion.CommentThread
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.Objects
@param Frame frame
@param Discussion discussion
@param DiscussionForm typed
@param CommentThread thread
@param boolean pickable = false
!{var first = thread.first(); var id = first.id().toString(); var proposal = first.kind() == Comment.Kind.TODO;}
!{var replying = typed.is(DiscussionForm.Action.REPLY, first.id()) || typed.is(DiscussionForm.Action.RESOLVE, first.id());}
<%-- A thread keeps its place and its forms when it is resolved, so that a live update takes no typed text with it. --%>
<li class="thread ${thread.isOpen() ? "" : "resolved"}" id="thread-${id}">
  @if(proposal && pickable && thread.isOpen())
    <label class="tick">
      <input type="checkbox" form="comment-box" name="picked" value="${id}" checked="${typed.picks().contains(first.id())}">
      <b>${first.firstLine()}</b>
    </label>
  @elseif(proposal)
    <p><b>${first.firstLine()}</b></p>
  @endif
  @template.discussion.comment(frame, discussion, typed, first, proposal ? first.afterFirstLine() : first.body())
  <div class="replies" id="replies-${id}">
    @for(var reply : thread.replies())@template.discussion.comment(frame, discussion, typed, reply, reply.body())@endfor
  </div>
  <form class="byline" id="reply-${id}" method="post" action="${discussion.href()}">
    @template.part.csrf(frame)
    <input type="hidden" name="comment" value="${id}">
    @if(thread.isOpen())
      <button class="link" name="action" value="RESOLVE">${proposal ? "Dismiss" : "Resolve"}</button>
    @else
      @template.part.state(State.plain(Icon.OK, Objects.toString(first.resolution().summary(), "Resolved")))
      <button class="link" name="action" value="REOPEN">Reopen</button>
    @endif
    <details id="replying-${id}" open="${replying}">
      <summary>Reply</summary>
      <div class="note">
        @template.discussion.text(id = "reply-text-" + id, label = "Your reply", value = replying ? typed.body() : "")
        <div class="buttons"><button class="btn" name="action" value="REPLY">Send reply</button></div>
      </div>
    </details>
  </form>
</li>
