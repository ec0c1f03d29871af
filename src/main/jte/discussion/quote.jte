@import dev.sagan.discussion.Anchor
@import dev.sagan.discussion.Comment
@param Comment comment
@param Anchor anchor
!{var state = anchor == null ? Anchor.State.UNCHANGED : anchor.state(); var marked = state != Anchor.State.GONE && comment.resolution() == null;}
<blockquote class="quote" data-passage="${marked ? (anchor == null ? comment.quote() : anchor.passage()) : null}">
  ${comment.quote()}
  @if(state == Anchor.State.EDITED)
    <small>Now reads: ${anchor.passage()}</small>
  @elseif(state == Anchor.State.GONE)
    <small>This passage is no longer in the text.</small>
  @endif
</blockquote>
