@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.experiment.Focus
@param ExperimentPage page
!{var work = page.work(); var log = work.log();}
@if(work.jobs().total() > 0)
  <section id="jobs">
    <header class="head">
      <h2>Jobs</h2><span class="muted">${work.tally()}</span>
      @if(work.jobs().isCut())
        <a class="push" href="${page.href(page.focus().showing(Focus.Listing.JOBS), "jobs")}">Show all ${work.jobs().total()}</a>
      @endif
    </header>
    <table class="table flowing">
      <thead>
        <tr>
          <th scope="col">Job</th><th scope="col">State</th><th scope="col">Last sign of life</th>
          <th scope="col" class="num">Deadline</th><th scope="col" class="num">Tries</th>
        </tr>
      </thead>
      <tbody>@for(var row : work.jobs().items())@template.experiment.job(page, row)@endfor</tbody>
    </table>
  </section>
@endif
@if(work.report() != null && !work.report().run().links().isEmpty())
  <section id="links">
    <header class="head"><h2>Links</h2></header>
    <dl class="facts">@template.part.links(work.report().run().links())</dl>
  </section>
@endif
@if(log != null)
  <section id="log" data-holds-log>
    <header class="head">
      <h2>Log</h2><span class="muted">${log.job().describe()}</span>
      <a class="push" href="/api/jobs/${log.job().id().toString()}/log.txt">Whole log</a>
    </header>
    <pre class="log" tabindex="0" aria-label="End of the log" data-follow>${log.tail().isEmpty() ? "(no output)" : log.tail()}</pre>
  </section>
@endif
