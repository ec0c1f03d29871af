@import dev.sagan.platform.Amounts
@import dev.sagan.web.machine.DeletePage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param DeletePage page
@param String refusal = null
@template.layout.app(frame = frame, title = "Delete disks", area = Area.MACHINES, content = @`
  <header class="topbar">@template.part.crumbs("Machines", "/machines", "Delete")</header>
  <form class="page narrow form" method="post">
    <header>
      <h1>Delete ${page.machines().size() == 1 ? "this disk" : "these disks"}?</h1>
      <p class="meta">Deleting ends the billing, and cannot be undone.</p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @for(var machine : page.machines())
      <label class="tick">
        <%-- A disk that is not verified is ticked by the owner alone. --%>
        <input type="checkbox" name="ticked" value="${machine.rental().id().toString()}" checked="${machine.owesNothing()}">
        <span>
          <b>${machine.purpose()}</b>
          @template.part.state(machine.owesNothing() ? State.plain(Icon.OK, "Verified") : State.notice(Icon.WARN, "Not verified"))
          <small>${machine.atStake()}</small>
          <small><code>${machine.rental().name()}</code>, ${Amounts.dollars(machine.rental().usdPerHour())} an hour</small>
        </span>
      </label>
    @endfor
    <div class="buttons"><button class="btn solid">Delete what is ticked</button><a class="btn quiet" href="/machines">Keep</a></div>
  </form>
`)
