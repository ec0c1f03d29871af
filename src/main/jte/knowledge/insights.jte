@import dev.sagan.web.knowledge.InsightsPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param InsightsPage page
!{var latest = page.schedule().latest(); var running = latest != null && latest.completedAt() == null;}
@template.layout.app(frame = frame, title = "Proposed links", area = Area.BELIEFS, live = page.insights().live(), content = @`
  <header class="topbar">
    <h1>Beliefs</h1>
    <form class="push" method="post" action="/insights/scan">
      @template.part.csrf(frame)
      <button class="btn" disabled="${running}">${running ? "Scanning…" : "Scan now"}</button>
    </form>
  </header>
  <div class="page knowledge">
    @template.knowledge.tabs(true, page.proposedLinks())
    <p class="muted" id="scan" role="status">
      <a href="/schedules">${page.schedule().paused() ? "Paused" : page.schedule().cadence()}</a>.
      @if(latest != null && latest.note() != null)Last time: ${latest.note()}@endif
    </p>
    @for(var insight : page.insights().items())
      @template.knowledge.proposal(frame, insight)
    @else
      <div class="empty" id="empty">
        <h2>No links proposed</h2>
        <p>Each week Sagan compares the beliefs and accepted results of your projects, and proposes up to five links. None is made until you accept it.</p>
      </div>
    @endfor
    @template.part.pager(page.insights())
  </div>
`)
