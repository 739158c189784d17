#include "core/calls/ReviewWatch.h"

#include "core/base/Async.h"
#include "core/changes/Rebase.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace systole {
namespace {

/// A save takes several steps, and the file can be empty or missing between them.
constexpr Milliseconds debounceTime(80);

bool isBaseOf(const FileChange &change, const std::optional<TextFile> &file)
{
    return file ? change.base() && file->encode() == change.before().bytes : !change.base();
}

/// Returns the updated review, or std::nullopt if `shown` is still current. Hunks are always rebased from the
/// original proposal, so that undoing a save restores them.
std::optional<ReviewRequest> revise(const ReviewRequest &first, ReviewRequest shown,
                                    const WorkspaceView &workspace)
{
    const ChangeSet &proposed = first.changes;
    bool hasChanged = false;
    shown.collisions.resize(proposed.size());
    for (qsizetype file = 0; file < proposed.size(); ++file) {
        // Files that are not text or cannot be read are skipped. Applying the review merges or refuses them.
        if (!proposed[file].isPlainEdit())
            continue;
        const auto current = workspace.readText(proposed[file].path());
        if (!current || isBaseOf(shown.changes.at(file), *current))
            continue;
        const Rebased rebased = rebase(proposed[file], *current);
        shown.changes[file] = rebased.change;
        shown.collisions[file] = rebased.collisions;
        for (qsizetype hunk = 0; hunk < rebased.collisions.size(); ++hunk)
            shown.collisions[file][hunk] |= first.collisions.value(file).value(hunk);
        hasChanged = true;
    }
    return hasChanged ? std::optional(shown) : std::nullopt;
}

} // namespace

ReviewWatch::ReviewWatch(const ReviewRequest &review, const WorkspaceView &workspace, QThreadPool &pool,
                         QObject *parent)
    : QObject(parent)
    , m_first(review)
    , m_shown(review)
    , m_workspace(workspace)
    , m_pool(pool)
{
    m_debounce.setSingleShot(true);
    m_debounce.setInterval(debounceTime);
    connect(&m_debounce, &QTimer::timeout, this, &ReviewWatch::refresh);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &ReviewWatch::scheduleRefresh);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &ReviewWatch::scheduleRefresh);
    scheduleRefresh();
}

void ReviewWatch::scheduleRefresh()
{
    if (!m_debounce.isActive())
        m_debounce.start();
}

void ReviewWatch::refresh()
{
    if (std::exchange(m_isRefreshing, true)) {
        scheduleRefresh();
        return;
    }
    watchFiles();
    whenFinished(QtConcurrent::run(&m_pool, revise, m_first, m_shown, std::cref(m_workspace)), this,
                 [this](const std::optional<ReviewRequest> &review) {
                     m_isRefreshing = false;
                     if (review) {
                         m_shown = *review;
                         emit revised(*review);
                     }
                 });
}

/// Renews every watch, because editors save by replacing the file. For a missing file, watches the nearest
/// existing folder instead.
void ReviewWatch::watchFiles()
{
    for (const FileChange &change : std::as_const(m_first.changes)) {
        QString path = change.path();
        while (m_workspace.status(path).kind == FileStatus::Kind::Missing && path != u'/')
            path = QFileInfo(path).path();
        m_watcher.removePath(path);
        m_watcher.addPath(path);
    }
}

} // namespace systole
