@import dev.sagan.results.Reproducibility
@param Reproducibility reproducibility
@param boolean linked = true
<details class="fold" id="reproducibility">
  <summary>Reproducibility <span class="muted">Artifacts, compute and code</span></summary>
  @template.result.runFacts(reproducibility.run(), linked)
  @for(var followUp : reproducibility.followUps())
    <h3>Follow-up #${followUp.number()}: ${followUp.title()}</h3>
    @template.result.runFacts(followUp.run(), linked)
  @endfor
</details>
