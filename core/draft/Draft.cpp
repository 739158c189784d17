#include "core/draft/Draft.h"

#include "core/base/Files.h"
#include "core/workspace/ChangeSet.h"
#include "core/workspace/Merge.h"

#include <QDirIterator>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Entry = DraftLedger::Entry;
using Signature = MirrorNode::Signature;

QString ledgerIn(const QString &folder)
{
    return folder + u"/ledger.cbor"_s;
}

std::optional<struct stat> statusOf(const QString &path)
{
    struct stat status = {};
    return ::lstat(QFile::encodeName(path).constData(), &status) == 0 ? std::optional(status) : std::nullopt;
}

} // namespace

Result<std::unique_ptr<Draft>> Draft::open(const Places &places, bool readOnly)
{
    if (const auto made = makePrivateFolder(Overlay::Layers{places.root, places.folder}.upper()); !made)
        return fail(made);
    auto ledger = DraftLedger::load(ledgerIn(places.folder), places.root);
    if (!ledger)
        return fail(ledger);
    return std::make_unique<Draft>(places, std::move(*ledger), readOnly);
}

Draft::Draft(const Places &places, DraftLedger ledger, bool readOnly)
    : m_places(places)
    , m_readOnly(readOnly)
    , m_upper(places.root,
              FileDescriptor(::open(QFile::encodeName(layers().upper()).constData(), O_PATH | O_CLOEXEC)))
    , m_blobs(places.folder + u"/blobs"_s)
    , m_bases(places.root, places.mirrors, places.folder)
    , m_ledger(std::move(ledger))
{
}

void Draft::remove(const QString &folder)
{
    const QString leftover = folder + u".removed"_s;
    removeTree(leftover);
    QDir().rename(folder, leftover);
    removeTree(leftover);
}

ScanResult Draft::survey()
{
    removeStrayRepository();
    // Before the survey, whose caller still needs the bytes that it replaces.
    if (!m_readOnly) {
        QSet<QString> used;
        for (const Entry &entry : std::as_const(m_ledger.entries))
            used << entry.drafted.blob << entry.base.value_or(StoredState()).blob;
        m_blobs.trim(used, std::chrono::minutes(1), 64 << 20);
    }

    auto [scan, ignored, unfit] =
        DraftSurvey::run({m_places.root, layers().upper(), m_upper, m_blobs, m_ledger, m_bases});
    m_ignored = ignored;
    scan.treeChanged |= std::exchange(m_unfit, unfit) != unfit;
    if (const auto saved = scan.treeChanged ? save() : Result<void>(); !saved)
        scan.failure = saved.error();
    return scan;
}

bool Draft::follow()
{
    if (!m_overlay)
        return false;
    m_overlay->refresh();
    const qint64 startNs = currentTimeNs();
    QList<std::pair<FileWrite, FileState>> steps;
    for (auto entry = m_ledger.entries.begin(); entry != m_ledger.entries.end(); ++entry) {
        const auto status = statusOf(entry.key());
        const Signature signature = status ? Signature::of(*status) : Signature();
        if (entry->standing != Entry::Standing::Reviewed || !entry->base || entry->followed == signature)
            continue;
        entry->followed = signature.unlessFresh(startNs);
        const auto base = m_blobs.get(*entry->base);
        const auto real = FileState::read(entry.key());
        if (!base || !real || real->matches(*base))
            continue;
        const auto drafted = m_blobs.get(entry->drafted);
        // What collides stays as it is, for the review to show.
        if (const auto merged = drafted ? mergeStates(*base, *real, *drafted) : std::nullopt)
            steps.append({{entry.key(), *drafted, *merged, {}, m_overlay->files()}, *real});
    }

    std::ranges::sort(steps, [](const auto &one, const auto &other) {
        return isWrittenBefore(one.first.path, one.first.after, other.first.path, other.first.after);
    });
    bool tookAny = false;
    for (const auto &[write, real] : std::as_const(steps))
        tookAny |= takeUp(write, real);
    if (tookAny)
        std::ignore = save(); // An older base only makes the same merge again.
    return tookAny;
}

/// Through the mount, so that the file gets a new time and `make` notices.
bool Draft::takeUp(const FileWrite &write, const FileState &real)
{
    Entry &entry = m_ledger.entries[write.path];
    const auto progress = write.progress();
    const bool isWritten = progress == FileWrite::Progress::Done
        || (progress == FileWrite::Progress::NotStarted && performAll({write}));
    const auto now = FileState::read(write.path, write.files);
    const auto drafted = now ? m_blobs.put(*now) : fail(now);
    const auto base = m_blobs.put(real);
    if (!isWritten || !drafted || !base) {
        entry.followed.reset();
        return false;
    }
    entry.base = *base;
    entry.drafted = *drafted;
    return true;
}

bool Draft::holdsChanges() const
{
    return !m_unfit.isEmpty() || std::ranges::any_of(m_ledger.entries, &Entry::isPending);
}

int Draft::countIgnoredFiles() const
{
    int count = 0;
    for (const QString &path : m_ignored) {
        const QString name = m_upper.nameOf(path);
        if (const auto status = statusOf(name); !status || !S_ISDIR(status->st_mode)) {
            ++count;
            continue;
        }
        for (QDirIterator files(name, QDir::Files | QDir::Hidden | QDir::System,
                                QDirIterator::Subdirectories);
             files.hasNext(); files.next())
            ++count;
    }
    return count;
}

Result<void> Draft::expect(const QList<FileWrite> &writes)
{
    for (const FileWrite &write : writes) {
        if (!m_ledger.entries.contains(write.path)) {
            // A command may have changed an ignored file already.
            const bool isOwn = statusOf(m_upper.nameOf(write.path)).has_value();
            const auto shown = FileState::read(write.path, write.files);
            const auto real = isOwn ? FileState::read(write.path) : shown;
            const auto drafted = shown ? m_blobs.put(*shown) : fail(shown);
            const auto base = real ? m_blobs.put(*real) : fail(real);
            if (!drafted || !base)
                return fail(drafted ? base : drafted);
            m_ledger.entries.insert(write.path, {*base, *drafted});
        }
        m_ledger.entries[write.path].byTool = true;
    }
    return save();
}

Result<void> Draft::settle(const QMap<QString, FileState> &reviewed)
{
    for (const auto &[path, state] : reviewed.asKeyValueRange()) {
        const auto stored = m_blobs.put(state);
        if (!stored)
            return fail(stored);
        if (const auto entry = m_ledger.entries.find(path); entry != m_ledger.entries.end()) {
            entry->base = *stored;
            entry->followed.reset();
        }
    }
    return save();
}

/// It would never be applied, but git in one of the user's own hooks would obey it.
void Draft::removeStrayRepository() const
{
    const auto isStray = [this](const QString &name) {
        return !m_readOnly && statusOf(layers().upper() + name) && !statusOf(m_places.root + name);
    };
    if (isStray(u"/.git"_s))
        removeTree(layers().upper() + u"/.git"_s);
    // With a HEAD, git takes the folder itself for a repository.
    if (const QString head = layers().upper() + u"/HEAD"_s; isStray(u"/HEAD"_s))
        std::rename(QFile::encodeName(head).constData(),
                    QFile::encodeName(head + u".from-sandbox"_s).constData());
}

Result<void> Draft::save() const
{
    return m_readOnly ? Result<void>() : m_ledger.save(ledgerIn(m_places.folder), m_places.root);
}

} // namespace systole
