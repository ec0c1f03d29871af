@import dev.sagan.experiments.Experiment
@import dev.sagan.web.page.State
@import java.util.List
@param List<Experiment> experiments
<ul class="rows">
  @for(var experiment : experiments)
    <li id="row-${experiment.number()}">
      <h3><span class="id">#${experiment.number()}</span> <a href="${experiment.href()}">${experiment.title()}</a></h3>
      @template.part.state(State.of(experiment))
      <small>@template.part.time(experiment.progress().since())</small>
    </li>
  @endfor
</ul>
