@import dev.sagan.results.Difference
@import dev.sagan.results.RerunComparison
@import dev.sagan.web.page.State
@import java.util.Arrays
@param RerunComparison comparison
!{var first = comparison.first(); var again = comparison.again();}
<section id="rerun-${again.number()}">
  <p class="caution">
    <b><a href="${again.href()}">#${again.number()}</a> is a rerun of <a href="${first.href()}">#${first.number()}</a></b>
    <small>${comparison.headline()} The two runs are never pooled.</small>
  </p>
  @if(!comparison.differences().isEmpty())
    <div class="caution">
      @template.part.cautions("They did not run alike", comparison.differences().stream().map(Difference::message).toList())
    </div>
  @endif
  @if(!comparison.predictions().isEmpty())
    <table class="table">
      <thead><tr><th scope="col">Prediction</th><th scope="col">First run</th><th scope="col">Rerun</th></tr></thead>
      <tbody>
        @for(var pair : comparison.predictions())
          <tr>
            <th scope="row">${pair.name()}@if(!pair.sameVerdict())<small>The verdict changed</small>@endif</th>
            !{var sides = Arrays.asList(pair.first(), pair.again());}
            @for(int side = 0; side < 2; side++)
              !{var found = sides.get(side);}
              <td data-label="${side == 0 ? "First run" : "Rerun"}">
                @if(found == null)
                  <span class="muted">No such group</span>
                @else
                  @template.part.state(State.of(found.verdict()))<small class="indented">${found.numbers()}</small>
                @endif
              </td>
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @if(!comparison.outputs().isEmpty())
    <details class="fold">
      <summary>Outputs, byte for byte</summary>
      @for(var output : comparison.outputs())<p>${output.job()}/${output.path()} <span class="muted">${output.words()}</span></p>@endfor
    </details>
  @endif
</section>
