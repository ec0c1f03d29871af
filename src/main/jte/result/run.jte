@import dev.sagan.web.page.Frame
@import dev.sagan.web.result.RunFacts
@param Frame frame
@param RunFacts facts
!{var run = facts.reproducibility().run();}
@for(var comparison : facts.comparisons())@template.result.comparison(comparison)@endfor
@if(run.runId() != null || !run.outputs().isEmpty())@template.result.reproducibility(facts.reproducibility())@endif
@if(run.runId() != null)
  <form class="buttons caution" id="repeat" method="post" action="/runs/${run.runId().toString()}/rerun">
    @template.part.csrf(frame)
    <a class="btn" href="/api/runs/${run.runId().toString()}/bundle.zip" download>Download bundle</a>
    <button class="btn">Rerun…</button>
    <small><code>sagan evidence</code> checks the bundle with no server. A rerun waits for your approval.</small>
  </form>
@endif
