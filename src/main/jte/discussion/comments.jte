@import dev.sagan.discussion.Comment
@import dev.sagan.web.discussion.Discussion
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.page.Frame
@param Frame frame
@param Discussion discussion
@param DiscussionForm typed
@param boolean reviewing = false
!{var open = discussion.countOpen(Comment.Kind.DISCUSSION); var box = typed.inCommentBox();}
<section class="discussion" id="comments">
  <header class="head"><h2>Comments</h2>@if(open > 0)<span class="muted">${open} open</span>@endif</header>
  <ol id="threads">
    @for(var thread : discussion.of(Comment.Kind.DISCUSSION))@template.discussion.thread(frame, discussion, typed, thread)@endfor
  </ol>
  <form class="note" id="comment-box" method="post" action="${discussion.href()}">
    @template.part.csrf(frame)
    @template.discussion.text(id = "comment-text", label = "Your comment", value = box.body(), rows = 3,
        placeholder = "What should change, or what do you want to know?")
    <textarea class="field" id="comment-quote" name="quote" rows="1" maxlength="${Comment.LONGEST_QUOTE}"
              aria-label="The passage that it is about" placeholder="The passage that it is about (optional)">${box.quote()}</textarea>
    <div class="buttons">
      <button class="btn" name="action" value="COMMENT">Comment</button>
      @if(reviewing)
        <button class="btn solid" id="improve" name="action" value="IMPROVE">Improve</button>
        <small>Improve sends the open comments, and any follow-up that you tick, to the analyzer. It can read, but runs nothing.</small>
      @endif
    </div>
  </form>
</section>
