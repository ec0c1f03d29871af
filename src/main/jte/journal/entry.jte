@import dev.sagan.discussion.Topic
@import dev.sagan.journal.Days
@import dev.sagan.web.journal.EntryRow
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@import java.time.ZoneId
@param Frame frame
@param EntryRow row
@param ZoneId zone
!{var entry = row.entry();}
<li class="entry" id="entry-${entry.id().toString()}">
  <header>
    @template.part.state(row.state())
    <time class="muted" datetime="${entry.createdAt().toString()}">${Days.clock(entry.createdAt(), entry.day(), zone)}</time>
    @if(entry.retracted())@template.part.state(State.notice(Icon.NO, entry.about().isPresent() ? "Since retracted" : "Drew on a retracted result"))@endif
  </header>
  <div class="prose">${Prose.linked(entry.bodyMd())}</div>
  @if(row.about() != null || !row.sentTo().isEmpty() || row.comments() > 0)
    <p class="meta">
      @if(row.about() != null)<a href="${row.about().href()}">${row.isAnnouncement() ? "Read the result" : row.about().text()}</a>@endif
      @if(!row.sentTo().isEmpty())<span>Shared with ${String.join(", ", row.sentTo())}</span>@endif
      @if(row.comments() > 0)<a href="${Topic.commentsHref(entry.entity())}">Comments (${row.comments()})</a>@endif
    </p>
  @endif
  <form class="buttons" method="post" action="${row.path()}/${entry.archivedAt() == null ? "archive" : "restore"}">
    @template.part.csrf(frame)
    @if(entry.archivedAt() == null)
      <a class="btn quiet" href="${Topic.commentsHref(entry.entity())}">Discuss</a>
      <a class="btn quiet" href="${row.shareHref()}">Send…</a>
      <a class="btn quiet" href="${row.path()}">Edit</a>
      <button class="btn quiet">Archive</button>
    @else
      <button class="btn quiet">Restore</button>
    @endif
  </form>
</li>
