@import dev.sagan.discussion.Comment
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.State
@import dev.sagan.workflow.OwnerMove
@param Frame frame
@param Discussion discussion
@param DiscussionForm typed
@param String pageHref
!{var queueing = discussion.may(OwnerMove.QUEUE_FOLLOWUPS); var proposing = typed.is(DiscussionForm.Action.PROPOSE, null);}
@if(discussion.showsFollowUps())
  <section class="discussion" id="follow-ups">
    <header class="head"><h2>Follow-ups</h2></header>
    <ul class="rows compact" id="children">
      @for(var followUp : discussion.followUps())
        !{var child = followUp.child();}
        <li>
          <h3>
            <span class="id">#${child.number()}</span><a href="${child.href()}">${child.title()}</a>
            @if(followUp.unasked())<span class="muted">(started by the project's policy)</span>@endif
          </h3>
          @template.part.state(State.of(child))
        </li>
      @endfor
    </ul>
    @if(discussion.may(OwnerMove.STOP_WAITING))
      <div class="buttons" id="waiting">
        @template.experiment.moveButton(frame = frame, experiment = discussion.experiment(), move = OwnerMove.STOP_WAITING, next = pageHref)
        <small>The result is interpreted again once each has been judged or cancelled. If you stop waiting, they go on.</small>
      </div>
    @endif
    <ol id="proposals">
      @for(var thread : discussion.of(Comment.Kind.TODO))@template.discussion.thread(frame.csrfToken(), discussion, typed, thread, queueing)@endfor
    </ol>
    @if(queueing && discussion.countOpen(Comment.Kind.TODO) > 0)
      <div class="buttons" id="queueing">
        <button class="btn solid" form="comment-box" name="action" value="QUEUE">Queue as experiments</button>
        <small>Each one that you tick gets a plan of its own, which needs approval like any other.</small>
      </div>
    @endif
    <details class="fold" id="proposing" open="${proposing}">
      <summary>Propose a follow-up</summary>
      <form class="note" method="post" action="${discussion.href()}">
        @template.part.csrf(frame)
        @template.discussion.text(id = "proposal-text", label = "Your follow-up", value = proposing ? typed.body() : "", rows = 4,
            placeholder = "Its title on the first line. Then why it matters, and how large it is.")
        <div class="buttons"><button class="btn" name="action" value="PROPOSE">Add to the list</button></div>
      </form>
    </details>
  </section>
@endif
