#pragma once

#include "core/settings/Locations.h"

#include <QTemporaryDir>
#include <QTest>

namespace systole::testing {

/// A project, a home and a folder outside both, which go with the object.
class Scratch
{
public:
    Scratch();
    ~Scratch();

    QString root() const { return path({}); }
    Locations locations() const;

    /// `name` is relative to the project; "../outside/x" and "../home/x" reach the other two.
    QString path(const QString &name) const;
    QString write(const QString &name, const QByteArray &bytes) const;
    QByteArray read(const QString &name) const;
    bool exists(const QString &name) const;

    /// Runs a script in the project, as the user would, and gives its output. It must succeed.
    QString shell(const QString &script) const;

private:
    QTemporaryDir m_folder;
};

} // namespace systole::testing
