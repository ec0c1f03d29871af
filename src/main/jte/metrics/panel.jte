@import dev.sagan.experiments.Experiment
@import dev.sagan.web.metrics.MetricPanel
@param Experiment experiment
@param MetricPanel panel
@if(!panel.table().rows().isEmpty())
  <section id="metrics">
    <header class="head">
      <h2>Metrics</h2>
      @if(panel.hasEarlierRuns())<span class="muted">The latest ${panel.table().rows().size()} runs</span>@endif
      <a class="push" href="${panel.compareHref()}">
        ${panel.charts().hidden() > 0 ? "All " + (panel.charts().shown().size() + panel.charts().hidden()) + " charts" : "Compare"}
      </a>
      <a href="/metrics?experiment=${experiment.number()}">All runs</a>
    </header>
    @template.metrics.charts(panel.charts())
    @template.metrics.table(panel.table())
  </section>
@endif
