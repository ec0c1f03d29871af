@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@param Frame frame
@param ExperimentPage page
!{var experiment = page.experiment();}
<form class="panel turn" id="questions-${page.questions().getLast().round()}" method="post" action="${experiment.href()}/answers">
  <h2>@template.part.state(State.yourTurn(Icon.ASK, "Your turn: answer the planner"))</h2>
  @template.part.csrf(frame)
  <input type="hidden" name="attempt" value="${experiment.progress().attempt()}">
  <div class="form" hx-post="${experiment.href()}/answers/draft" hx-trigger="input delay:500ms" hx-swap="none" hx-sync="this:queue last"
       data-autosave>
    @for(var question : page.openQuestions())
      <div class="control">
        <div class="question" id="question-${question.number()}">
          <span class="id">${question.number()}.</span><div class="prose">${Prose.linked(question.text())}</div>
        </div>
        <textarea class="field" id="answer-${question.number()}" name="answer-${question.number()}" rows="2"
                  aria-labelledby="question-${question.number()}">
${question.answer()}</textarea>
      </div>
    @endfor
  </div>
  <div class="buttons thumb">
    <button class="btn primary">Send answers</button>
    <small id="saving" role="status" data-keep>Answers save as you type. Leave one empty to let the planner decide.</small>
  </div>
</form>
