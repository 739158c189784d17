#include "core/rpc/Repeats.h"

namespace systole {
namespace {

QHash<QString, FileChange> byPath(const ChangeSet &changes)
{
    QHash<QString, FileChange> index;
    for (const FileChange &change : changes)
        index.insert(change.path(), change);
    return index;
}

bool areIdentical(const FileChange &one, const FileChange &other)
{
    const auto isSame = [](const FileState &left, const FileState &right) {
        return left.mode == right.mode && left.matches(right);
    };
    return isSame(one.before(), other.before()) && isSame(one.after(), other.after())
        && one.hunks() == other.hunks();
}

/// No real attachment is an image without a type.
Attachment repeatedAttachment()
{
    return {{}, Image()};
}

} // namespace

QList<std::pair<ChangeSet *, Repeats::ChangesByPath *>> Repeats::changeSetsIn(Event &event)
{
    if (auto *draft = std::get_if<DraftChanged>(&event.data))
        return {{&draft->changes, &m_draft}};
    if (auto *history = std::get_if<ChangeHistoryUpdated>(&event.data))
        return {{&history->turn, &m_turn}, {&history->session, &m_session}};
    return {};
}

void Repeats::omitFrom(Event &event)
{
    for (const auto &[changes, known] : changeSetsIn(event)) {
        const ChangesByPath before = std::exchange(*known, byPath(*changes));
        for (FileChange &change : *changes) {
            if (const auto same = before.find(change.path());
                same != before.end() && areIdentical(*same, change))
                change = FileChange(change.path(), FileState(), FileState());
        }
    }
}

void Repeats::restoreIn(Event &event)
{
    for (const auto &[changes, known] : changeSetsIn(event)) {
        for (FileChange &change : *changes) {
            if (!change.before().exists() && !change.after().exists())
                change = known->value(change.path(), change);
        }
        *known = byPath(*changes);
    }
}

void Repeats::omitFrom(Request &data)
{
    auto *saving = std::get_if<request::SaveComposerState>(&data);
    if (!saving)
        return;
    QList<Attachment> &attachments = saving->state.draft.attachments;
    const QList<Attachment> before = std::exchange(m_attachments, attachments);
    for (qsizetype index = 0; index < std::min(attachments.size(), before.size()); ++index) {
        if (attachments[index] == before[index])
            attachments[index] = repeatedAttachment();
    }
}

void Repeats::restoreIn(Request &data)
{
    auto *saving = std::get_if<request::SaveComposerState>(&data);
    if (!saving)
        return;
    QList<Attachment> &attachments = saving->state.draft.attachments;
    for (qsizetype index = 0; index < std::min(attachments.size(), m_attachments.size()); ++index) {
        if (attachments[index] == repeatedAttachment())
            attachments[index] = m_attachments[index];
    }
    m_attachments = attachments;
}

} // namespace systole
