@import dev.sagan.platform.Texts
@import dev.sagan.reviews.Review
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.State
@param Review review
<ul class="seats">
  @for(var concern : review.concerns())
    @for(var seat : review.seatsOf(concern))
      <li id="seat-${seat.id().toString()}">
        <p>
          <a href="/agent/${seat.run().id().toString()}">${Formats.words(concern.words())}</a>
          <small>${seat.run().provider().label()}${seat.reconciler() ? ", as reconciler" : ""}</small>
        </p>
        <div>
          @template.part.state(State.of(seat))
          @if(seat.critique() != null)
            <small class="indented">${seat.critique().summary()}</small>
            @for(var point : seat.critique().points())
              <small class="indented"><b>${Formats.words(point.severity().code())}</b> ${point.problem()} Fix: ${point.fix()}</small>
            @endfor
          @elseif(seat.run().lastError() != null)
            <small class="indented">${Texts.cut(seat.run().lastError(), 200)}</small>
          @endif
        </div>
      </li>
    @endfor
  @endfor
</ul>
