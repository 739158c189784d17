#include "core/draft/DraftWorkspace.h"

#include "core/base/Paths.h"

using namespace Qt::StringLiterals;

namespace systole {

DraftWorkspace::DraftWorkspace(std::unique_ptr<Workspace> project)
    : m_project(std::move(project))
{
}

Place DraftWorkspace::place() const
{
    return overlay() ? Place::Draft : Place::Project;
}

FileTree DraftWorkspace::files() const
{
    const OverlayPtr mounted = overlay();
    return mounted ? mounted->files() : m_project->files();
}

Result<QString> DraftWorkspace::resolve(const QString &path) const
{
    if (const OverlayPtr mounted = overlay())
        mounted->refresh();
    return Workspace::resolve(path);
}

ProcessSpec DraftWorkspace::process(const QString &program, const QStringList &arguments) const
{
    ProcessSpec spec = m_project->process(program, arguments);
    spec.overlay = overlay();
    // If the project is a subfolder of a repository, git has to search beyond the mount to find .git.
    if (spec.overlay)
        spec.environment.insert(u"GIT_DISCOVERY_ACROSS_FILESYSTEM"_s, u"1"_s);
    return spec;
}

Result<void> DraftWorkspace::apply(const ChangeSet &changes, const FileMoves &moves)
{
    if (!m_draft)
        return m_project->apply(changes, moves);
    if (!moves.isEmpty())
        return fail(ErrorKind::Conflict, u"The session has entered draft mode in the meantime."_s);
    if (!m_draft->overlay())
        return fail(ErrorKind::Unavailable, u"The draft is not mounted."_s);

    ChangeSet inside;
    ChangeSet outside;
    for (const FileChange &change : changes) {
        const bool isInside = isWithin(change.path(), root());
        if (isInside && change.path().sliced(root().size()).split(u'/').contains(u".git"))
            return fail(ErrorKind::InvalidInput, u"In a draft, .git is read-only."_s);
        (isInside ? inside : outside).append(change);
    }
    const auto writes = writesFor(inside);
    if (auto expected = writes ? m_draft->trackWrites(*writes) : fail(writes); !expected)
        return expected;

    // No journal is used, because recovery after a crash would apply it to the project. A half-written edit
    // is reviewed like any other change.
    Result<void> outcome = performAll(*writes);
    if (outcome)
        outcome = m_project->apply(outside);
    if (!outcome)
        std::ignore = undoAll(*writes);
    return outcome;
}

void DraftWorkspace::setDraft(std::unique_ptr<Draft> draft, ChangeRecorder &recorder)
{
    recorder.setDraft(draft.get());
    m_reviewer = {};
    // The former draft is destroyed after the lock is released, because unmounting is slow.
    const std::unique_ptr<Draft> former = std::exchange(m_draft, std::move(draft));
    const std::scoped_lock lock(m_mutex);
    m_overlay = m_draft ? m_draft->overlay() : nullptr;
}

OverlayPtr DraftWorkspace::overlay() const
{
    const std::scoped_lock lock(m_mutex);
    return m_overlay;
}

} // namespace systole
