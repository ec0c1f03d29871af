@import dev.sagan.web.machine.StopPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param StopPage page
!{var machine = page.machine();}
@template.layout.app(frame = frame, title = "Stop a machine", area = Area.MACHINES, content = @`
  <header class="topbar">@template.part.crumbs("Machines", "/machines", "Stop")</header>
  <form class="page narrow form" method="post" action="/machines/${machine.rental().id().toString()}/stop">
    <header><h1>Stop ${machine.purpose()}?</h1><p class="meta">${machine.hardware()}</p></header>
    @if(machine.jobs().size() > 1)<p>These jobs share the machine, so this holds for each of them.</p>@endif
    <p>
      The job is stopped and what it wrote is collected. Then the machine is stopped, and its disk is kept if it has one.
      The experiment's other jobs go on, and Retry runs this one again.
    </p>
    @template.part.csrf(frame)
    <div class="buttons thumb"><button class="btn solid">Stop it</button><a class="btn quiet" href="/machines">Go back</a></div>
  </form>
`)
