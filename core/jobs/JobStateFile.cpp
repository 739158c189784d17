#include "core/jobs/JobStateFile.h"

#include "core/base/Json.h"
#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int jobStateVersion = 1;
constexpr qint64 maxJobStateBytes = 1 << 20;

} // namespace

JobStateFile::JobStateFile(const Locations &locations, const QString &root, const QString &jobName)
    : m_root(root)
    , m_jobName(jobName)
    , m_folder(locations.jobStates(root) + u'/' + jobName)
{
}

Result<FileDescriptor> JobStateFile::lock() const
{
    if (const auto made = makePrivateFolder(m_folder); !made)
        return fail(made);
    auto locked = lockFolder(m_folder, LockMode::ExclusiveIfFree);
    if (!locked)
        return fail(
            ErrorKind::Conflict,
            QCoreApplication::translate("JobStateFile", "The job “%1” is running already.").arg(m_jobName));
    return locked;
}

std::optional<JobState> JobStateFile::read() const
{
    auto state = parse();
    if (!state || state->phase != JobState::Phase::Working)
        return state;
    const auto locked = lock();
    state = parse(); // The run may have ended just now.
    if (locked && state && state->phase == JobState::Phase::Working) {
        state->phase = JobState::Phase::Failed;
        state->reason = QCoreApplication::translate("JobStateFile", "Systole ended while the job ran.");
        std::ignore = write(*state);
    }
    return state;
}

Result<void> JobStateFile::write(const JobState &state) const
{
    const QJsonObject json{{u"version"_s, jobStateVersion},
                           {u"job"_s, m_jobName},
                           {u"project"_s, m_root},
                           {u"state"_s, jobPhaseNames.name(state.phase)},
                           {u"reason"_s, state.reason},
                           {u"session_id"_s, state.sessionId},
                           {u"updated"_s, state.updated.toUTC().toString(Qt::ISODate)},
                           {u"files"_s, state.files},
                           {u"cost_usd"_s, state.dollars ? QJsonValue(*state.dollars) : QJsonValue()},
                           {u"earlier_drafts"_s, QJsonArray::fromStringList(state.earlierDrafts)}};
    return saveFile(path(), QJsonDocument(json).toJson());
}

std::optional<JobState> JobStateFile::parse() const
{
    const QJsonObject json =
        objectOfVersion(jobStateVersion, readRegularFile(path(), maxJobStateBytes).value_or(QByteArray()));
    const auto phase = jobPhaseNames.value(json[u"state"].toString());
    if (!phase)
        return std::nullopt;
    return JobState{*phase,
                    json[u"reason"].toString(),
                    json[u"session_id"].toString(),
                    QDateTime::fromString(json[u"updated"].toString(), Qt::ISODate).toLocalTime(),
                    json[u"files"].toInt(),
                    json[u"cost_usd"].isDouble() ? std::optional(json[u"cost_usd"].toDouble()) : std::nullopt,
                    json[u"earlier_drafts"].toVariant().toStringList()};
}

} // namespace systole
