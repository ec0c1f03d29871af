@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.page.Prose
@param ExperimentPage page
!{var details = page.experiment().details();}
<section id="idea">
  <header class="head"><h2>Idea</h2><a class="push" href="${page.experiment().href()}/edit">Edit the idea</a></header>
  <div class="prose">
    @if(details.body() == null)<p>${details.title()}</p>@else${Prose.linked(details.body())}@endif
    @if(page.plan() == null && details.hypothesis() != null)<h3>Hypothesis</h3>${Prose.linked(details.hypothesis())}@endif
  </div>
</section>
@if(!page.earlierQuestions().isEmpty())
  <details class="fold" id="earlier-questions">
    <summary>Questions and answers <span class="muted">${page.earlierQuestions().size()}</span></summary>
    @for(var question : page.earlierQuestions())
      <div class="question">
        <span class="id">${question.number()}.</span>
        <div class="prose">
          ${Prose.linked(question.text())}
          <blockquote class="lines">${question.answer() == null ? "No answer." : question.answer()}</blockquote>
        </div>
      </div>
    @endfor
  </details>
@endif
