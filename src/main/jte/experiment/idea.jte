@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.page.Prose
@param ExperimentPage page
!{var details = page.experiment().details();}
@if(details.body() != null || (page.plan() == null && details.hypothesis() != null))
  <section id="idea">
    <header class="head"><h2>Idea</h2></header>
    <div class="prose">
      @if(details.body() != null)${Prose.of(details.body())}@endif
      @if(page.plan() == null && details.hypothesis() != null)<h3>Hypothesis</h3>${Prose.of(details.hypothesis())}@endif
    </div>
  </section>
@endif
@if(!page.earlierQuestions().isEmpty())
  <details class="fold" id="earlier-questions">
    <summary>Questions and answers <span class="muted">${page.earlierQuestions().size()}</span></summary>
    @for(var question : page.earlierQuestions())
      <div class="question">
        <span class="id">${question.number()}.</span>
        <div class="prose">
          ${Prose.of(question.text())}
          <blockquote class="lines">${question.answer() == null ? "No answer." : question.answer()}</blockquote>
        </div>
      </div>
    @endfor
  </details>
@endif
