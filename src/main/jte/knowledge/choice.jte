@import dev.sagan.knowledge.Belief
@import dev.sagan.platform.Texts
@import java.util.List
@import java.util.UUID
@param List<Belief> beliefs
@param UUID chosen
@if(!beliefs.isEmpty())
  <div class="control">
    <label for="field-belief">Belief that it tests</label>
    <select class="field" id="field-belief" name="belief" aria-describedby="hint-belief">
      <option value="">None</option>
      @for(var belief : beliefs)
        <option value="${belief.id().toString()}" selected="${belief.id().equals(chosen)}">${belief.marker()} ${Texts.cut(belief.title(), 100)}</option>
      @endfor
    </select>
    <small id="hint-belief">Accepting the result then proposes an update of the belief.</small>
  </div>
@endif
