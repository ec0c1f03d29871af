@import dev.sagan.discussion.Comment
@import dev.sagan.discussion.CommentThread
@import dev.sagan.timeline.EntityKind
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param String csrf
@param Discussion discussion
@param DiscussionForm typed = DiscussionForm.EMPTY
@param boolean reviewing = false
!{var open = discussion.listed().stream().filter(CommentThread::isOpen).count(); var box = typed.inCommentBox();}
!{var reader = discussion.reader(); var about = discussion.about(); var revision = discussion.revision();}
<section class="discussion" id="comments" data-record="${about.kind().code()}/${about.id().toString()}"
         data-page="${discussion.pageHref()}" data-awaiting="${discussion.isAwaiting() ? "agent" : null}">
  <header class="head">
    <h2>Comments</h2>
    @if(open > 0)<span class="muted">${open} open</span>@elseif(discussion.listed().isEmpty())<span class="muted">None yet</span>@endif
    <form class="byline push" id="following" method="post" action="${discussion.href()}">
      @template.discussion.fields(csrf, discussion)
      <button class="link" name="action" value="${reader.following() ? "MUTE" : "NOTIFY"}">${reader.following() ? "Mute" : "Notify me"}</button>
    </form>
  </header>
  <ol id="threads">
    @for(var thread : discussion.listed())@template.discussion.thread(csrf, discussion, typed, thread)@endfor
  </ol>
  @if(discussion.isBeingRevised())
    <p class="byline" id="revising" role="status">
      @template.part.state(State.plain(Icon.RUN, "An agent is writing the next version"))
      <a href="/agent/${revision.runId().toString()}">Transcript</a>
    </p>
  @elseif(revision != null && revision.setback() != null && open > 0)
    <p class="muted" id="not-revised" role="status"><b>The last Revise changed nothing.</b> ${revision.setback()}</p>
  @endif
  @if(!discussion.replacedTexts().isEmpty())
    <div class="byline" id="replaced">
      <details id="replaced-texts">
        <summary>How it read before Revise</summary>
        @for(var text : discussion.replacedTexts())<p class="replaced lines">${text}</p>@endfor
      </details>
    </div>
  @endif
  @if(reader.mayComment())
    <form class="note" id="comment-box" method="post" action="${discussion.href()}">
      @template.discussion.fields(csrf, discussion)
      @template.discussion.text(id = "comment-text", label = "Your comment", value = box.body(), rows = 3,
          placeholder = "What should change, or what do you want to know?")
      <textarea class="field" id="comment-quote" name="quote" rows="1" maxlength="${Comment.LONGEST_QUOTE}"
                aria-label="The passage that it is about" placeholder="The passage that it is about (optional)">${box.quote()}</textarea>
      <div class="byline" id="handles">
        @for(var handle : reader.handles())<button class="link" type="button" data-mention="${handle}">${"@" + handle}</button>@endfor
        @if(reader.isOwner() && reader.guests() > 0)
          <span>${reader.guests() == 1 ? "A guest reads" : reader.guests() + " guests read"} these comments and their answers.</span>
        @endif
      </div>
      <div class="buttons">
        <button class="btn" name="action" value="COMMENT">Comment</button>
        @if(reader.isOwner() && discussion.experiment() == null)<button class="btn" name="action" value="TODO">Note as a to-do</button>@endif
        @if(reviewing)
          <button class="btn solid" id="improve" name="action" value="IMPROVE">Improve</button>
          <small>Improve sends the open comments, and any follow-up that you tick, to the analyzer. It can read, but runs nothing.</small>
        @elseif(discussion.revisable())
          <button class="btn solid" id="revise" name="action" value="REVISE">
            ${about.kind() == EntityKind.PROJECT_NARRATIVE ? "Improve" : "Revise"} from comments
          </button>
          <small>An agent writes the next ${about.kind() == EntityKind.EXPERIMENT ? "plan" : "version"}.
            @if(reader.linked())
              <b>Anybody with its share link can read it as soon as you can.</b>
            @elseif(reader.guests() > 0)
              Guests can read it as soon as you can.
            @endif
          </small>
        @endif
      </div>
    </form>
  @endif
</section>
