@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.experiment.Focus
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.State
@param ExperimentPage page
@template.experiment.spend(page.experiment(), page.work().spend())
@if(!page.work().agentRuns().isEmpty())
  <section id="agent-runs">
    <header class="head"><h2>Agent runs</h2></header>
    <ul class="rows compact" id="costs">
      @for(var cost : page.work().costs())
        <li>
          <h3>${cost.stage()}</h3>
          <span class="muted">${Texts.count(cost.runs(), "run")}, ${Texts.duration(cost.time())}</span>
          <small>${Amounts.dollars(cost.usd())}</small>
        </li>
      @endfor
    </ul>
    <details class="fold" id="each-run">
      <summary>Each run</summary>
      <ul class="rows compact">
        @for(var run : page.work().agentRuns())
          <li id="run-${run.id().toString()}">
            <h3><a href="/agent/${run.id().toString()}">${Formats.words(run.role().code())}</a></h3>
            @template.part.state(State.of(run.status()))
            <small>${Formats.spent(run)}</small>
          </li>
        @endfor
      </ul>
    </details>
  </section>
@endif
<section id="timeline">
  <header class="head">
    <h2>Timeline</h2><span class="muted">Newest first</span>
    @if(page.timeline().isCut())
      <a class="push" href="${page.href(page.focus().showing(Focus.Listing.TIMELINE), "timeline")}">Show older</a>
    @endif
  </header>
  @template.part.timeline(page.timeline().items())
</section>
