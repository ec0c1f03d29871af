@import dev.sagan.experiments.Experiment
@import dev.sagan.web.page.Icon
@param Experiment experiment
@param String id
<div class="refusal" id="${id}" role="alert" data-plan-changed hidden>
  @template.part.icon(Icon.WARN)
  <p>The plan, its commit or its inputs changed after this page showed them. <a href="${experiment.href()}">Read the new plan</a></p>
</div>
