@import dev.sagan.projects.Project
@import java.util.List
@import java.util.UUID
@param List<Project> projects
@param UUID chosen
@param String none
<div class="control">
  <label for="field-project">Project</label>
  <select class="field" id="field-project" name="project">
    <option value="">${none}</option>
    @for(var project : projects)
      <option value="${project.id().toString()}" selected="${project.id().equals(chosen)}">${project.title()}</option>
    @endfor
  </select>
  @if(projects.isEmpty())<small>There is none yet. <a href="/settings/projects/new">Add a project</a></small>@endif
</div>
