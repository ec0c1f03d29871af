@import dev.sagan.web.health.HealthPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param HealthPage page
@template.layout.app(frame = frame, title = "Health", area = Area.SETTINGS, content = @`
  <header class="topbar"><h1>Health</h1><a class="btn push" href="/admin/health?probe=true">Ask the back ends</a></header>
  <div class="page form health">
    @if(page.problems().isEmpty())
      <p>@template.part.state(State.notice(Icon.OK, "Nothing needs attention"))</p>
    @else
      @template.health.checks("Needs attention", page.problems())
    @endif
    @for(var section : page.rest().entrySet())
      @template.health.checks(section.getKey().label(), section.getValue())
    @endfor
    <section id="deliveries">
      <h2>Latest deliveries</h2>
      @if(page.deliveries().isEmpty())<p class="muted">Nothing has left the app yet.</p>@endif
      <ul class="checks">
        @for(var entry : page.deliveries())
          <li>
            <p>${entry.channel().label()}<small>${entry.recipient()}</small></p>
            <div>@template.part.state(HealthPage.state(entry))<small class="indented">@template.part.time(entry.createdAt())</small></div>
            <p>${entry.title() == null ? "A letter" : entry.title()}@if(entry.error() != null)<small>${entry.error()}</small>@endif</p>
          </li>
        @endfor
      </ul>
    </section>
    @if(page.hasRetries())
      <form class="buttons" method="post" action="/admin/health/retry">@template.part.csrf(frame)<button class="btn">Retry now</button></form>
    @endif
  </div>
`)
