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
    @if(entry.retracted())@template.part.state(State.notice(Icon.NO, "Since retracted"))@endif
    <form class="buttons push" method="post" action="${row.path()}/${entry.archivedAt() == null ? "archive" : "restore"}">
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
  </header>
  <div class="prose">${Prose.of(entry.bodyMd())}</div>
  @if(row.about() != null || !row.sentTo().isEmpty())
    <p class="meta">
      @if(row.about() != null)<a href="${row.about().href()}">${entry.sendable().equals(entry.entity()) ? row.about().text() : "Read the result"}</a>@endif
      @if(!row.sentTo().isEmpty())<span>Shared with ${String.join(", ", row.sentTo())}</span>@endif
    </p>
  @endif
</li>
