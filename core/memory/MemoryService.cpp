#include "core/memory/MemoryService.h"

#include "core/base/Text.h"
#include "core/memory/NoteRanking.h"
#include "core/platform/Files.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 recallTokens = 1000;
constexpr qsizetype maxRememberedLength = 4000;
constexpr qsizetype maxNoteLength = 300;
constexpr qsizetype maxNotesPerTurn = 3;
constexpr qsizetype maxNotesTidied = 100;

/// Returns the list items in the small model's answer, except for items that seem to contain a secret.
QStringList notesInAnswer(const QString &answer)
{
    static const QRegularExpression keyLike(
        uR"((?=[\w+-]*\d)(?=[\w+-]*[A-Za-z])[\w+-]{24}|://[^/\s]*:[^/\s]*@)"_s);
    QStringList notes;
    for (QString line : answer.split(u'\n')) {
        line.removeIf([](QChar character) { return !character.isPrint() && !character.isSurrogate(); });
        if (line.startsWith(u"- ") && line.size() <= maxNoteLength && !isBlank(line.sliced(2))
            && !line.contains(keyLike))
            notes.append(line.sliced(2).simplified());
    }
    return notes.mid(0, maxNotesPerTurn);
}

} // namespace

MemoryService::MemoryService(const MemoryFile &notes, SmallModel &model, Clock &clock, QThreadPool &pool)
    : m_notes(notes)
    , m_model(model)
    , m_clock(clock)
    , m_pool(pool)
{
}

void MemoryService::observe(const EventData &event)
{
    if (const auto *recorded = std::get_if<MessageRecorded>(&event)) {
        noteMessage(*recorded->message);
    } else if (const auto *call = std::get_if<ToolQueued>(&event)) {
        noteSubject(call->subject);
    } else if (std::holds_alternative<BoundaryRecorded>(event)) {
        m_subjects.clear(); // The boundary may have removed the notes for these subjects.
    } else if (std::holds_alternative<TurnStarted>(event)) {
        m_idleWait.reset();
        m_prompts.clear();
        m_subjects.clear();
    } else if (const auto *ended = std::get_if<TurnEnded>(&event);
               ended && ended->turnResult.end == EndReason::Completed) {
        extract();
        tidyWhenIdle();
    }
}

QList<Message> MemoryService::takeReminders()
{
    QList<Message> reminders;
    for (const QString &note : std::exchange(m_found, {})) {
        if (m_enabled && !m_fromThisSession.contains(note))
            reminders.append(
                noteToModel(u"Noted in an earlier session, and maybe outdated: "_s + escapeTags(note),
                            u"memory:"_s + digestOf(note.toUtf8()).first(12)));
    }
    return reminders;
}

void MemoryService::noteMessage(const Message &message)
{
    if (message.author == Author::Model)
        m_answer = abridged(message.text(), maxRememberedLength);
    if (message.author != Author::User)
        return;
    m_prompts = abridged(QString(m_prompts + message.text() + u'\n'), maxRememberedLength);
    recall(message.text());
}

/// Looks up the notes for a tool call's subject. The model is still streaming, and the loop does not wait for
/// the lookup.
void MemoryService::noteSubject(const QString &subject)
{
    if (m_subjects.contains(subject))
        return;
    m_subjects.insert(subject);
    recall(subject);
}

void MemoryService::recall(const QString &context)
{
    if (!m_enabled || !QFileInfo::exists(m_notes.path()))
        return;
    const auto lookUp = [store = m_notes,
                         context = context.left(maxRememberedLength)]() -> Result<QStringList> {
        const auto notes = store.notes();
        return notes ? relevantNotes(*notes, context, recallTokens) : notes;
    };
    m_recalled =
        mapFuture(QtConcurrent::run(&m_pool, lookUp), this, [this](const Result<QStringList> &found) {
            if (found)
                m_found += *found;
            else if (std::exchange(m_lastProblem, found.error().message) != found.error().message)
                emit eventEmitted(Warning{tr("The project's memory is not used. %1").arg(m_lastProblem)});
            return true;
        });
}

/// Extracts notes from only the user's prompts and the model's answer. Text from a file or web page must not
/// find its way into every later session.
void MemoryService::extract()
{
    if (m_prompts.isEmpty() || !m_model.isOn(QuerySource::Memory))
        return;
    const QStringList known =
        relevantNotes(m_notes.notes().value_or(QStringList()), m_prompts + m_answer, recallTokens);
    m_model.ask(QuerySource::Memory, u"memory-extract"_s,
                SmallModel::tagged(u"known", known.join(u'\n')) + SmallModel::tagged(u"message", m_prompts)
                    + SmallModel::tagged(u"answer", m_answer),
                std::bind_front(&MemoryService::keep, this));
}

void MemoryService::keep(const QString &answer)
{
    const QStringList notes = notesInAnswer(answer);
    if (notes.isEmpty() || !m_enabled)
        return;
    const auto added = m_notes.add(notes, QDate::currentDate());
    if (!added)
        emit eventEmitted(
            Warning{tr("Nothing was added to the project's memory. %1").arg(added.error().message)});
    for (const QString &note : added.value_or(QStringList())) {
        m_fromThisSession.insert(note);
        emit eventEmitted(Remembered{note});
    }
}

void MemoryService::tidyWhenIdle()
{
    if (!m_model.isOn(QuerySource::Memory) || !m_notes.wantsTidying(QDateTime::currentDateTimeUtc()))
        return;
    m_idleWait = std::make_unique<QObject>();
    m_clock.after(idleTime, m_idleWait.get(), [this] { tidy(); });
}

/// The model only picks the notes to drop and never rewrites them, so no note can change its meaning.
void MemoryService::tidy()
{
    QStringList notes = m_notes.notes().value_or(QStringList());
    notes = notes.last(std::min(notes.size(), maxNotesTidied));
    QString numbered;
    for (qsizetype index = 0; index < notes.size(); ++index)
        numbered += u"%1. %2\n"_s.arg(QString::number(index + 1), abridged(notes.at(index), maxNoteLength));
    m_model.ask(QuerySource::Memory, u"memory-tidy"_s, SmallModel::tagged(u"notes", numbered),
                [this, notes](const QString &answer) {
                    static const QRegularExpression drop(uR"(^DROP (\d+))"_s,
                                                         QRegularExpression::MultilineOption);
                    QStringList outdated;
                    for (const QRegularExpressionMatch &match : drop.globalMatch(answer))
                        outdated.append(notes.value(match.captured(1).toInt() - 1));
                    if (!answer.isEmpty())
                        // If archiving fails, all notes are kept.
                        std::ignore = m_notes.archive(outdated.mid(0, notes.size() / 2));
                });
}

} // namespace systole
