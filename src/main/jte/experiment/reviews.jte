@import dev.sagan.reviews.Review
@import dev.sagan.reviews.ReviewHistory
@import dev.sagan.reviews.Subject
@import java.util.List
@param ReviewHistory history
@param List<Subject> subjects
@for(var subject : subjects)
  !{var rounds = history.rounds(subject);}
  @if(!rounds.isEmpty())
    !{var last = rounds.getLast();}
    <section id="review-${subject.code()}">
      <header class="head">
        <h2>${subject.title()}</h2>
        <span class="muted">
          Round ${last.round()} of at most ${Review.MOST_ROUNDS}, on ${last.brief().about()}:
          ${last.standing()}
        </span>
      </header>
      @template.experiment.round(last)
      @for(var earlier : rounds.subList(0, rounds.size() - 1).reversed())
        <details class="fold" id="round-${earlier.id().toString()}">
          <summary>Round ${earlier.round()} <span class="muted">On ${earlier.brief().about()}, sent back</span></summary>
          @template.experiment.round(earlier)
        </details>
      @endfor
    </section>
  @endif
@endfor
