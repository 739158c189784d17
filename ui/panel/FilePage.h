#pragma once

#include "ui/panel/DocumentPage.h"

namespace systole {

class Button;

class Highlighter;

/// Shows a file, and reads it again whenever it may have changed.
class FilePage : public DocumentPage
{
    Q_OBJECT

public:
    FilePage(SessionConnection &session, Highlighter &highlighter, const FileContent &file);

    QString path() const { return m_file.path; }
    /// Shows `file` if it differs from what is shown, and goes to `line` if that is above 0.
    void present(const FileContent &file, int line = 0);
    void openInEditor();

    Label label() const override;
    void apply(const Event &event) override;
    void sendSelectionToChat() override;

signals:
    void editorRequested(const QString &path, int line);

protected:
    void showEvent(QShowEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void reload();
    void goToWantedLine();

    Highlighter &m_highlighter;
    FileContent m_file;
    Button *m_edit;
    int m_revision = 0; ///< Counts the texts that have been presented.
    int m_shownRevision = 0;
    int m_wantedLine = 0;
    bool m_isReloading = false;
    bool m_isStale = false;
};

} // namespace systole
