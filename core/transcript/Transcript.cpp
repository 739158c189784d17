#include "core/transcript/Transcript.h"

namespace systole {

void Transcript::append(const QString &id, Milliseconds time, Record::Content content)
{
    const QString parentId = m_records.isEmpty() ? QString() : m_records.constLast().id;
    m_records.append({id, parentId, time, std::move(content)});
    m_projection.add(m_records.constLast());
}

} // namespace systole
