@import dev.sagan.journal.DailyLog
@import dev.sagan.journal.Days
@import dev.sagan.journal.LogEntry
@import dev.sagan.web.journal.EntriesPage
@import dev.sagan.web.journal.JournalTab
@import dev.sagan.web.page.Frame
@param Frame frame
@param EntriesPage page
@template.journal.frame(frame = frame, tab = JournalTab.ENTRIES, title = "Journal", live = page.rows().live(), content = @`
  <div class="finder">
    <nav class="switch" aria-label="Kind">
      <a href="${EntriesPage.href(null, page.words())}" aria-current="${page.kind() == null ? "page" : null}">All</a>
      @for(var kind : LogEntry.Kind.values())
        <a href="${EntriesPage.href(kind, page.words())}" aria-current="${kind == page.kind() ? "page" : null}">${kind.label()}s</a>
      @endfor
    </nav>
    <form action="${EntriesPage.href(page.kind(), "")}" role="search" aria-label="The log">
      <input class="field" id="words" type="search" name="q" value="${page.words()}" maxlength="${DailyLog.LONGEST_SEARCH}"
             aria-label="Words in an entry" placeholder="Words in an entry">
      <button class="btn">Find</button>
    </form>
  </div>
  @if(page.rows().items().isEmpty())
    <p class="muted">@if(page.words().isBlank())Nothing yet. <a href="/today">Write in today's log.</a>@else No entry has all of these words.@endif</p>
  @endif
  @for(var group : Days.group(page.rows().items(), row -> row.entry().day()).entrySet())
    <section class="column-of-text" id="day-${group.getKey().toString()}">
      <header class="head"><h2><a href="${Days.href(group.getKey())}">${Days.full(group.getKey())}</a></h2></header>
      <ol>@for(var row : group.getValue())@template.journal.entry(frame, row, page.zone())@endfor</ol>
    </section>
  @endfor
  @template.part.pager(page.rows())
`)
