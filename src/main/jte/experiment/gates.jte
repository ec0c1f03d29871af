@import dev.sagan.results.FindingText
@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param ExperimentPage page
!{var report = page.work().report();}
@if(report != null && page.experiment().status().hasJobsUnderWay())
  @for(var gate : report.gates().asked())
    !{var findings = report.gates().decisionOn(gate.job()).orElseThrow().findings();}
    <form class="panel turn" id="gate-${gate.job()}" method="post" action="/runs/${report.run().id().toString()}/gates">
      @template.part.csrf(frame)
      <input type="hidden" name="job" value="${gate.job()}">
      <h2>@template.part.state(State.yourTurn(Icon.TURN, "Your turn: should " + gate.job() + " run?"))</h2>
      <dl class="facts">
        <dt>So far</dt>
        <dd>
          @for(var finding : findings)
            <p>
              @template.part.state(State.of(finding.verdict()))
              <span class="id">${FindingText.name(finding)}</span> ${report.predictionOf(finding).claim()}
              <small class="indented">${FindingText.measurement(finding)}</small>
            </p>
          @else
            <span class="muted">No prediction has all its data yet. The logs and outputs are below.</span>
          @endfor
        </dd>
        <dt>Ahead</dt><dd>${gate.stake()}<small>If you skip it, the result is written from the jobs that ran.</small></dd>
      </dl>
      <div class="buttons">
        <button class="btn primary" name="goAhead" value="true">Go ahead</button>
        <button class="btn" name="goAhead" value="false">Skip</button>
      </div>
    </form>
  @endfor
@endif
