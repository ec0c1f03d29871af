@import dev.sagan.results.PredictionText
@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.experiment.PlanView
@param ExperimentPage page
!{var plan = page.plan();}
@if(plan != null)
  <section id="plan">
    <header class="head">
      <h2>Plan</h2><span class="muted">Version ${plan.version()}</span>
      <a class="push" href="${page.experiment().href()}/plans/${plan.version()}">${plan.version() > 1 ? "Changes and text" : "Exact text"}</a>
      @if(plan.version() > 1)@template.experiment.versions(page.experiment(), plan.version(), plan.version())@endif
    </header>
    @template.experiment.sections(plan.main())
    @if(!plan.rest().isEmpty())
      <details class="fold" id="rest-of-plan">
        <summary>Rest of the plan <span class="muted">${plan.restTitles()}</span></summary>
        @template.experiment.sections(plan.rest())
      </details>
    @endif
  </section>
  @if(!plan.predictions().isEmpty() && !page.work().hasVerdicts())
    <section id="predictions">
      <header class="head">
        <h2>Predictions</h2>
        <span class="muted">Sealed with the plan; verdicts are computed from the outputs</span>
      </header>
      <table class="table">
        <thead><tr><th scope="col">Claim</th><th scope="col">Measure</th><th scope="col" class="num">Supported if</th></tr></thead>
        <tbody>
          @for(var prediction : plan.predictions())
            <tr>
              <th scope="row"><span class="id">${prediction.id()}</span>${prediction.claim()}</th>
              <td data-label="Measure">
                ${PredictionText.quantity(prediction)}
                <small>From <code>${prediction.data().text()}</code>, ${PredictionText.unit(prediction)}</small>
              </td>
              <td class="num" data-label="Supported if">
                ${prediction.expect().describe()}<small>${PlanView.judgedBy(prediction)}</small>
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    </section>
  @endif
@endif
