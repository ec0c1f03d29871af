@import dev.sagan.journal.Days
@import dev.sagan.web.journal.JournalTab
@import dev.sagan.web.journal.SchedulesPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param SchedulesPage page
@param String refusal = null
@template.journal.frame(frame = frame, tab = JournalTab.SCHEDULES, title = "Scheduled jobs", live = page.history().live(), content = @`
  <div class="split">
    <div class="stack">
      <section id="jobs">
        <header class="head"><h2>Scheduled jobs</h2><span class="muted">One that was missed runs once, when Sagan is next awake</span></header>
        <ul class="rows compact">
          @for(var job : page.jobs())
            <li id="job-${job.kind().code()}">
              <div>
                <h3>${job.kind().label()}</h3>
                <small>${job.cadence()}. ${job.nextAt() == null ? "Paused" : "Next on " + Days.moment(job.nextAt(), page.zone())}.</small>
              </div>
              <form method="post" action="/schedules/${job.kind().code()}/paused">
                @template.part.csrf(frame)
                <button class="btn quiet" name="paused" value="${String.valueOf(!job.paused())}">${job.paused() ? "Resume" : "Pause"}</button>
              </form>
              <form method="post" action="/schedules/${job.kind().code()}/run">
                @template.part.csrf(frame)
                <button class="btn" disabled="${job.latest() != null && job.latest().completedAt() == null}">Run now</button>
              </form>
            </li>
          @endfor
        </ul>
      </section>
      <section id="history">
        <header class="head"><h2>History</h2></header>
        @if(page.history().items().isEmpty())<p class="muted">Nothing has run yet.</p>@endif
        <ul class="rows compact">
          @for(var run : page.history().items())
            <li id="run-${run.id().toString()}">
              <div>
                <h3>
                  @if(run.href() == null)${run.kind().label()}@else<a href="${run.href()}">${run.kind().label()}</a>@endif
                  <span class="muted">for ${Days.brief(run.day())}</span>
                </h3>
                <small>${Days.moment(run.createdAt(), page.zone())}, ${run.byHand() ? "by hand" : "on schedule"}. ${run.note()}</small>
              </div>
              @template.part.state(SchedulesPage.state(run))
            </li>
          @endfor
        </ul>
      </section>
      @template.part.pager(page.history())
    </div>
    <form class="panel" id="settings" method="post" action="/schedules">
      <h2>Settings</h2>
      <p class="saved" id="saved" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "Saved"))</p>
      @template.part.refusal(refusal)
      @template.part.csrf(frame)
      @template.part.input(label = "Your time zone", name = "zone", value = page.zoneField(), required = true,
          hint = "Such as Europe/Paris. Days, weeks and these jobs follow it.")
      @for(var job : page.jobs())
        @template.part.input(label = job.kind().label(), name = job.kind().code(), value = page.timeField(job), required = true,
            hint = "When it runs, on the 24-hour clock.")
      @endfor
      @template.part.input(label = "Cap on an agent, in dollars", name = "cap", value = page.capField(), required = true,
          hint = "For one run of a job, or one step of a snapshot. With 0, or while agents are halted, drafts are made from the facts alone.")
      <div class="buttons"><button class="btn solid">Save</button></div>
    </form>
  </div>
`)
