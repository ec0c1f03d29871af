@import dev.sagan.experiments.Experiment
@param Experiment experiment
@param int latest
@param int current
<nav class="switch" aria-label="Plan versions">
  @for(int version = 1; version <= latest; version++)
    <a href="${experiment.href()}/plans/${version}" aria-current="${version == current ? "true" : null}">v${version}</a>
  @endfor
</nav>
