@import dev.sagan.timeline.EntityKind
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Live
@import dev.sagan.web.task.DeliveryPage
@param Frame frame
@param DeliveryPage page
@param String refusal = null
@param String typed = null
!{var delivery = page.delivery(); var scope = page.scope(); var area = scope.entity().kind() == EntityKind.TODO ? Area.TASKS : Area.PIPELINE;}
@template.layout.app(frame = frame, title = "The work on " + scope.name(), area = area,
    live = new Live(delivery.href(), scope.entity().id(), null), content = @`
  <header class="topbar">@template.part.crumbs(scope.name(), scope.href(), "Work")</header>
  <div class="page stack">
    <header>
      <h1>${scope.title()}</h1>
      <p class="meta"><span>Delivered @template.part.time(delivery.createdAt(), "moment")</span></p>
    </header>
    @template.part.refusal(refusal)
    @if(typed != null)<p class="panel lines" id="typed" data-keep>${typed}</p>@endif
    @template.delivery.offers(frame, delivery)
    @template.delivery.report(delivery)
    @template.delivery.changes(delivery, page.diff())
  </div>
`)
