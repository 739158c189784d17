#pragma once

#include "core/session/Backend.h"
#include "ui/settings/SettingsForm.h"

class QPlainTextEdit;

namespace systole {

/// The switch for memory, and a project's notes to read and edit.
class MemoryPage : public SettingsForm
{
    Q_OBJECT

public:
    /// `root` is empty if no project is open.
    MemoryPage(Backend &backend, const Settings &settings, const QString &root, QWidget *parent = nullptr);

    /// Saves what has been typed.
    void commit();

signals:
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    Backend &m_backend;
    QString m_root;
    QString m_base;
    QPlainTextEdit *m_notes;
    TextLabel *m_place;
};

} // namespace systole
