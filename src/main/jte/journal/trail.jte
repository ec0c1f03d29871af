@import dev.sagan.journal.Days
@import dev.sagan.web.journal.JournalTab
@import dev.sagan.web.journal.TrailPage
@import dev.sagan.web.page.Frame
@import java.time.LocalDate
@param Frame frame
@param TrailPage page
@template.journal.frame(frame = frame, tab = JournalTab.TRAIL, title = "Trail", live = page.rows().live(), content = @`
  @if(page.rows().items().isEmpty())
    <p class="muted">Nothing has moved${page.day() == null ? " yet" : " on " + Days.brief(page.day())}. Each move of an experiment or task is entered here.</p>
  @endif
  @for(var group : Days.group(page.rows().items(), row -> LocalDate.ofInstant(row.step().createdAt(), page.zone())).entrySet())
    <section class="column-of-text" id="day-${group.getKey().toString()}">
      <header class="head"><h2><a href="${Days.href(group.getKey())}">${Days.full(group.getKey())}</a></h2></header>
      @template.journal.steps(group.getValue(), page.zone())
    </section>
  @endfor
  @template.part.pager(page.rows())
`)
