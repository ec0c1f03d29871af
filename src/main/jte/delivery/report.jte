@import dev.sagan.deliveries.Delivery
@import dev.sagan.web.page.Prose
@param Delivery delivery
<section id="report">
  <header class="head">
    <h2>Report</h2><span class="muted">An agent's words, not verified numbers</span>
    <a class="push" href="/agent/${delivery.agentRunId().toString()}">Transcript</a>
  </header>
  <div class="prose">${Prose.linked(delivery.report())}</div>
</section>
