@import dev.sagan.journal.Days
@import dev.sagan.web.journal.DayPage
@import dev.sagan.web.journal.JournalTab
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Live
@param Frame frame
@param DayPage page
@param DayPage.Form typed = DayPage.Form.EMPTY
@param String refusal = null
!{var day = page.day(); var adding = typed.action() == null || typed.action() == DayPage.Action.ADD;}
@template.journal.frame(frame = frame, tab = JournalTab.DAY, title = Days.full(day), live = Live.onAnyChange(page.href()), content = @`
  <header class="day">
    <div>
      <h2>${Days.full(day)}</h2>
      <p class="meta"><span>Days follow <a href="/schedules#settings">${page.zone().getId()}</a></span></p>
    </div>
    <nav class="buttons push" aria-label="Days">
      <a class="btn" href="${Days.href(day.minusDays(1))}" rel="prev">Earlier</a>
      @if(day.isBefore(page.today()))<a class="btn" href="${Days.href(day.plusDays(1))}" rel="next">Later</a>@endif
      @if(!day.equals(page.today()))<a class="btn" href="/today">Today</a>@endif
    </nav>
    <form class="buttons jump" action="/today">
      <input class="field" id="go-to-day" type="date" name="day" value="${day.toString()}" max="${page.today().toString()}" aria-label="Another day">
      <button class="btn">Go</button>
    </form>
  </header>
  @if(!page.zoneChosen())
    <form class="panel row" id="zone-offer" method="post" action="/schedules/zone" data-zone="${page.zone().getId()}" data-keep hidden>
      @template.part.csrf(frame)
      <p>Your days start at the server's midnight, and this browser is in another time zone.</p>
      <button class="btn" name="zone"></button>
    </form>
    <script type="module" src="/static/zone.js"></script>
  @endif
  <div class="split">
    <div class="stack">
      <form class="note" id="new-entry" method="post" action="${page.href()}">
        @template.part.refusal(adding ? refusal : null)
        @template.part.csrf(frame)
        <textarea class="field" id="entry-text" name="text" rows="3" required aria-label="New entry"
                  placeholder="What did you find, decide or get stuck on?">
${typed.textOf(DayPage.Action.ADD, null)}</textarea>
        <div class="buttons">
          @template.journal.kinds(typed.kind())
          <button class="btn solid" name="action" value="ADD">Add to the log</button>
          <small>Only you see it, until you send it.</small>
        </div>
      </form>
      @if(page.entries().isEmpty())<p class="muted">Nothing is logged for this day. A result that you accept is entered by itself.</p>@endif
      <ol id="entries">@for(var row : page.entries())@template.journal.entry(frame, row, page.zone())@endfor</ol>
      @if(!page.archived().isEmpty())
        <details class="fold" id="archived">
          <summary>Archived (${page.archived().size()})</summary>
          <ol>@for(var row : page.archived())@template.journal.entry(frame, row, page.zone())@endfor</ol>
        </details>
      @endif
    </div>
    <div class="stack">
      @template.journal.snapshot(frame, page, typed, adding ? null : refusal)
      <section id="trail">
        <header class="head"><h2>Trail</h2><span class="muted">What was done, and why</span></header>
        @if(page.trail().items().isEmpty())<p class="muted">Nothing moved on this day.</p>@endif
        @template.journal.steps(page.latestSteps(), page.zone())
        @if(page.trail().items().size() > page.latestSteps().size())<a href="${page.trail().path()}">All of this day's trail</a>@endif
      </section>
    </div>
  </div>
`)
