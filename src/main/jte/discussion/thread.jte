@import dev.sagan.discussion.Author
@import dev.sagan.discussion.Comment
@import dev.sagan.discussion.CommentThread
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.List
@import java.util.Objects
@param String csrf
@param Discussion discussion
@param DiscussionForm typed
@param CommentThread thread
@param boolean pickable = false
!{var first = thread.first(); var id = first.id().toString(); var todo = first.kind() == Comment.Kind.TODO; var reader = discussion.reader();}
!{var replying = typed.repliesTo(first.id()); var settles = reader.maySettle(thread); var proposal = todo && discussion.experiment() != null;}
!{var agent = reader.agentOf(thread);}
<%-- A thread keeps its place and its forms when it is resolved, so that a live update takes no typed text with it. --%>
<li class="thread ${thread.isOpen() ? "" : "resolved"}" id="thread-${id}">
  @if(todo && pickable && thread.isOpen())
    <label class="tick">
      <input type="checkbox" form="comment-box" name="picked" value="${id}" checked="${typed.picks().contains(first.id())}">
      <b>${first.firstLine()}</b>
    </label>
  @elseif(todo)
    <p><b>${proposal ? "" : "To do: "}${first.firstLine()}</b></p>
  @endif
  @template.discussion.comment(csrf, discussion, typed, first, todo ? first.afterFirstLine() : first.body())
  <div class="replies" id="replies-${id}">
    @for(var reply : thread.replies())@template.discussion.comment(csrf, discussion, typed, reply, reply.body())@endfor
    @for(var run : discussion.awaited().getOrDefault(first.id(), List.of()))
      <p class="comment" id="awaited-${run.id().toString()}" role="status">
        @template.part.state(State.plain(Icon.RUN, Author.of(run).kind().label() + " is answering…"))
      </p>
    @endfor
  </div>
  @if(!thread.isOpen())
    <p class="resolution" id="resolution-${id}">@template.part.icon(Icon.OK)${Objects.toString(first.resolution().summary(), "Resolved")}</p>
  @endif
  @if(reader.mayComment())
    <form class="byline" id="reply-${id}" method="post" action="${discussion.href()}">
      @template.discussion.fields(csrf, discussion)
      <input type="hidden" name="comment" value="${id}">
      @if(settles && thread.isOpen())
        <button class="link" name="action" value="RESOLVE">${proposal ? "Dismiss" : "Resolve"}</button>
        @if(reader.isOwner())<button class="link" name="action" value="MAKE_TASK">File as a task</button>@endif
      @elseif(settles)
        <button class="link" name="action" value="REOPEN">Reopen</button>
      @endif
      <details id="replying-${id}" open="${replying}">
        <summary>Reply${agent == null ? "" : " to " + agent}</summary>
        <div class="note">
          @template.discussion.text(id = "reply-text-" + id, label = "Your reply", value = replying ? typed.body() : "")
          <div class="buttons">
            <button class="btn" name="action" value="REPLY">Send reply</button>
            @if(settles && agent != null)<button class="btn quiet" name="action" value="DISMISS_AGENT">Go on without ${agent}</button>@endif
            @if(settles && thread.isOpen())
              <button class="btn quiet" name="action" value="SUM_UP">Resolve with this summary</button>
              @if(reader.isOwner() && !thread.replies().isEmpty())
                <button class="btn quiet" name="action" value="AGENT_SUMS_UP">Resolve with an agent's summary</button>
              @endif
            @endif
          </div>
        </div>
      </details>
    </form>
  @endif
</li>
