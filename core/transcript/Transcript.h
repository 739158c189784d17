#pragma once

#include "core/transcript/Projection.h"

namespace systole {

/// The append-only record of a session.
class Transcript
{
public:
    void append(const QString &id, Milliseconds time, Record::Content content);

    const QList<Record> &records() const { return m_records; }
    const Projection &projection() const { return m_projection; }

private:
    QList<Record> m_records;
    Projection m_projection;
};

} // namespace systole
