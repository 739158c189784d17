#pragma once

#include "ui/panel/PanelPage.h"

namespace systole {

class DocumentView;

/// The base class for the tabs that show a read-only text with line numbers.
class DocumentPage : public PanelPage
{
    Q_OBJECT

public:
    void askForLine();

protected:
    explicit DocumentPage(SessionConnection &session);

    DocumentView &document() const;
};

} // namespace systole
